"""The pass that adds recording to plain functions.

    def f(n):                       def f(n, *, _caller=None):
                                        _enter(2, _caller, n)
        if n == 0:  # step: test        if _step(3, n == 0):
            return 1                        return _leave(4, 1)
        return n * f(n - 1)             return _leave(6, n * f(n - 1, _caller=(5,)))

The numbers are sites. After each come the variables that can change, so every step holds all
that is needed to show its frame. Recursive calls stay direct calls, which use no C stack.
"""

import ast
from typing import NoReturn

from recursion_core.tracing.listing import MARK, Listing
from recursion_core.tracing.sites import END, START, Event, Site

_UNHANDLED = (
    *(ast.Yield, ast.YieldFrom, ast.Await, ast.AsyncFor, ast.AsyncWith, ast.AsyncFunctionDef),
    *(ast.Lambda, ast.FunctionDef, ast.ClassDef, ast.Global, ast.Nonlocal, ast.Delete),
    *(ast.Try, ast.TryStar, ast.With, ast.Match, ast.Import, ast.ImportFrom),
)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_GROWS = {"append", "extend"}
_CHANGES = {"pop", "remove", "insert", "clear", "sort", "reverse", "add", "discard", "update"}
_MOST_SITES = 256  # A step's site is stored in one byte.


def instrument(
    source: str, listing: Listing, shared: tuple[str, ...], watches: tuple[str, ...]
) -> tuple[ast.Module, tuple[Site, ...]]:
    tree = ast.parse(source)
    rewriter = _Rewriter(source, listing, shared, watches)
    for function in tree.body:
        assert isinstance(function, ast.FunctionDef)
        rewriter.rewrite(function)
    for line in rewriter.marks:
        rewriter.reject(line, "a mark must end the first line of a def, if, loop or statement")
    if len(rewriter.sites) > _MOST_SITES:
        raise SyntaxError(f"an algorithm has at most {_MOST_SITES} calls, returns and marks")
    return ast.fix_missing_locations(tree), tuple(rewriter.sites)


def _expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _assigned(node: ast.AST) -> list[str]:
    """The names that `node` assigns, in source order. A comprehension's are its own."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, _COMPREHENSIONS):
        return []
    return [name for child in ast.iter_child_nodes(node) for name in _assigned(child)]


class _Rewriter(ast.NodeTransformer):
    def __init__(
        self, source: str, listing: Listing, shared: tuple[str, ...], watches: tuple[str, ...]
    ) -> None:
        self.lines = source.splitlines()
        self.listing, self.shared, self.watches = listing, shared, watches
        self.sites = [START, END]
        # Each mark is taken out as it is used.
        self.marks = {
            number: mark[1]
            for number, line in enumerate(self.lines, start=1)
            if (mark := MARK.search(line))
        }

    def reject(self, line: int, why: str) -> NoReturn:
        raise SyntaxError(f"cannot record `{self.lines[line - 1].strip()}`: {why}")

    def rewrite(self, function: ast.FunctionDef) -> None:
        arguments = function.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            self.reject(function.lineno, "only plain parameters are handled")
        parameters = tuple(a.arg for a in arguments.args if a.arg not in self.shared)
        grown = self._check_body(function)
        changing = [name for name in (*_assigned(function), *grown) if name not in self.shared]
        self.function = function.name
        self.names = tuple(dict.fromkeys(changing))
        self.growing = tuple(name for name in self.names if name in grown)

        # A mark on a signature of several lines stands on its last.
        for line in range(function.lineno + 1, function.body[0].lineno):
            if line in self.marks and self.lines[line - 1].startswith(")"):
                self.marks[function.lineno] = self.marks.pop(line)
        enter = self._hook(
            "_enter", Event.CALL, function.lineno, _expression("_caller"), parameters
        )
        unset = [f"{name} = _unset" for name in self.names if name not in parameters]
        if not isinstance(function.body[-1], ast.Return):
            # Falling off the end is a return too; it is shown on the line of the def.
            function.body.append(ast.Return(lineno=function.lineno, col_offset=0))
        self.generic_visit(function)
        function.body[:0] = [*ast.parse("\n".join(unset)).body, ast.Expr(enter)]
        arguments.kwonlyargs, arguments.kw_defaults = [ast.arg("_caller")], [ast.Constant(None)]

    def _check_body(self, function: ast.FunctionDef) -> list[str]:
        """Reject what cannot be recorded truthfully. Returns the lists that only grow."""
        grown = []
        for node in (node for statement in function.body for node in ast.walk(statement)):
            match node:
                case _ if isinstance(node, _UNHANDLED):
                    self.reject(node.lineno, f"{type(node).__name__} is not handled")
                case ast.GeneratorExp() if any(map(self._is_traced_call, ast.walk(node))):
                    self.reject(node.lineno, "recursing inside a generator fills the C stack")
                case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _GROWS:
                    grown.append(name)
                case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _CHANGES:
                    self._require_shared(name, node.lineno)
                case ast.Subscript(ast.Name(name), ctx=ast.Store()) | ast.Attribute(
                    ast.Name(name), ctx=ast.Store()
                ):
                    self._require_shared(name, node.lineno)
        return grown

    def _require_shared(self, name: str, line: int) -> None:
        if name not in self.shared:
            self.reject(line, f"{name} is changed in place, so it must be declared shared")

    def _is_traced_call(self, node: ast.AST) -> bool:
        return (
            isinstance(node, ast.Call)
            and isinstance(node.func, ast.Name)
            and node.func.id in self.listing.spans
        )

    def _new_site(
        self, event: Event, line: int, names: tuple[str, ...], text: str = ""
    ) -> list[ast.expr]:
        """Register a site. Returns its number, then the expressions that it logs."""
        waits = event is Event.WAIT
        site = Site(
            event=event,
            kind=event.value if waits else self.marks.pop(line, event.value),
            function=self.function,
            line=self.listing.line_of[line],
            text=text,
            names=names,
            growing=tuple(name for name in self.growing if name in names),
            watches=() if waits else self.watches,
        )
        self.sites.append(site)
        logged = (*site.names, *(f"len({name})" for name in site.growing), *site.watches)
        return [ast.Constant(len(self.sites) - 1), *map(_expression, logged)]

    def _hook(
        self, hook: str, event: Event, line: int, value: ast.expr, names: tuple[str, ...]
    ) -> ast.expr:
        site, *logged = self._new_site(event, line, names)
        return ast.Call(_expression(hook), [site, value, *logged], [])

    def _step(self, line: int, value: ast.expr | None = None) -> ast.expr:
        return self._hook("_step", Event.STEP, line, value or ast.Constant(None), self.names)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if self._is_traced_call(node):
            site, *logged = self._new_site(Event.WAIT, node.lineno, self.names, ast.unparse(node))
            node.keywords.append(ast.keyword("_caller", ast.Tuple([*logged, site], ast.Load())))
        return self.generic_visit(node)

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        value = node.value or ast.Constant(None)
        node.value = self._hook("_leave", Event.RETURN, node.lineno, value, self.names)
        return node

    def _after_test(self, node: ast.If | ast.While) -> ast.AST:
        self.generic_visit(node)
        if node.lineno in self.marks:
            node.test = self._step(node.lineno, node.test)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        self.generic_visit(node)
        if node.lineno in self.marks:
            node.body.insert(0, ast.Expr(self._step(node.lineno)))
        return node

    def _after(self, node: ast.stmt) -> list[ast.stmt]:
        self.generic_visit(node)
        return [node, ast.Expr(self._step(node.lineno))] if node.lineno in self.marks else [node]

    def _before(self, node: ast.stmt) -> list[ast.stmt]:
        return self._after(node)[::-1]

    visit_If = visit_While = _after_test
    visit_Expr = visit_Assign = visit_AugAssign = visit_AnnAssign = visit_Pass = _after
    visit_Break = visit_Continue = _before
