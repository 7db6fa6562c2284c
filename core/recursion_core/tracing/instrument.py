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

from recursion_core.tracing.changes import changed_by, growing_lists, grown_by, in_place_method
from recursion_core.tracing.listing import MARK, Listing
from recursion_core.tracing.sites import END, START, UNSET, Event, Site

_UNHANDLED = (
    *(ast.Yield, ast.YieldFrom, ast.Await, ast.AsyncFor, ast.AsyncWith, ast.AsyncFunctionDef),
    *(ast.Lambda, ast.FunctionDef, ast.ClassDef, ast.Global, ast.Nonlocal, ast.Delete),
    *(ast.Try, ast.TryStar, ast.With, ast.Match, ast.Import, ast.ImportFrom),
)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_MUST_BE_SHARED = "is changed in place, so it must be declared shared"


class Unrecordable(SyntaxError):
    """A recording of this code would show what was not so."""


def refusal(line: str, why: str) -> str:
    return f"cannot record `{line.strip()}`: {why}"


def refuse(message: str) -> NoReturn:
    raise Unrecordable(message)


def called_indirectly(function: str) -> str:
    return f"{function} must be called directly, by its name"


# What the added code uses, under names that no variable of an algorithm hides.
HELPERS = {"_unset": UNSET, "_refuse": refuse, "_len": len, "_list": list, "_has": hasattr}


def instrument(
    source: str, listing: Listing, shared: tuple[str, ...], watches: tuple[str, ...]
) -> tuple[ast.Module, tuple[Site, ...]]:
    tree = ast.parse(source)
    rewriter = _Rewriter(source, listing, shared, watches)
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    growing = growing_lists(functions)
    for function in functions:
        rewriter.rewrite(function, growing[function.name])
    for line in rewriter.marks:
        rewriter.reject(line, "a mark must end the first line of a def, if, loop or statement")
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
        refuse(refusal(self.lines[line - 1], why))

    def rewrite(self, function: ast.FunctionDef, grown: set[str]) -> None:
        arguments = function.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            self.reject(function.lineno, "only plain parameters are handled")
        parameters = tuple(a.arg for a in arguments.args if a.arg not in self.shared)
        assigned = [name for name in _assigned(function) if name not in self.shared]
        self.logged = {*parameters, *assigned}
        changing = [*assigned, *(name for name in parameters if name in grown)]
        self.function = function.name
        self.names = tuple(dict.fromkeys(changing))
        self.growing = tuple(name for name in self.names if name in grown)
        self._check_body(function)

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

    def _check_body(self, function: ast.FunctionDef) -> None:
        """Reject what cannot be recorded truthfully, as far as the source can tell."""
        nodes = [node for statement in function.body for node in ast.walk(statement)]
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        for node in nodes:
            match node:
                case _ if isinstance(node, _UNHANDLED):
                    self.reject(node.lineno, f"{type(node).__name__} is not handled")
                case ast.GeneratorExp() if self._recurses(node):
                    self.reject(node.lineno, "recursing inside a generator fills the C stack")
                case ast.ListComp() | ast.SetComp() | ast.DictComp() if self._recurses(node):
                    own = {name for loop in node.generators for name in _assigned(loop.target)}
                    for name in own.intersection(self.names):
                        self.reject(node.lineno, f"{name} is also a variable of the function")
                case ast.Name(name) if name in self.listing.spans and node not in called:
                    self.reject(node.lineno, called_indirectly(name))
                case ast.expr() if (changed := changed_by(node)) in self.logged:
                    self.reject(node.lineno, f"{changed} {_MUST_BE_SHARED}")

    def _refusing(self, name: str, line: int) -> str:
        """Code that rejects a change in place, where only the running value can tell."""
        return f"_refuse({refusal(self.lines[line - 1], f'{name} {_MUST_BE_SHARED}')!r})"

    def _recurses(self, node: ast.AST) -> bool:
        return any(map(self._is_traced_call, ast.walk(node)))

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
        lengths = (f"_len({name}) if {name}.__class__ is _list else None" for name in site.growing)
        logged = (*site.names, *lengths, *site.watches)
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
        self.generic_visit(node)
        if (name := grown_by(node)) in self.growing and isinstance(node.func, ast.Attribute):
            otherwise = self._refusing(name, node.lineno)
            node.func.value = _expression(f"{name} if {name}.__class__ is _list else {otherwise}")
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        """`x += y` makes a new number or string, but changes a list or a set in place."""
        if (name := ast.unparse(node.target)) not in self.logged:
            return self._after(node)
        test = f"_has({name}, {in_place_method(node)!r})"
        if name in self.growing and isinstance(node.op, ast.Add):
            test = f"{name}.__class__ is not _list and {test}"
        guard = ast.parse(f"if {test}: {self._refusing(name, node.lineno)}").body
        return [*guard, *self._after(node)]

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
    visit_Expr = visit_Assign = visit_AnnAssign = visit_Pass = _after
    visit_Break = visit_Continue = _before
