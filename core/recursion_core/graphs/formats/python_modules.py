"""What the modules in a folder are called, and which of them an import runs."""

import sys
from collections.abc import Iterator, Mapping, Set
from importlib.machinery import FrozenImporter

from recursion_core.graphs.formats.python_imports import Import, Source
from recursion_core.graphs.formats.reading import MAX_NESTING
from recursion_core.progress import Progress, paced

Module = tuple[str, ...]  # Its path, without `.py` or `__init__.py`.


class Project:
    def __init__(
        self,
        sources: Mapping[Module, Source],
        packages: Set[Module],
        without_source: Set[Module],
        progress: Progress,
    ) -> None:
        """`without_source` holds what else can be imported: folders and compiled modules."""
        self._sources, self._packages, self._without_source = sources, packages, without_source
        self._roots: dict[str, list[Module]] = {}
        for module in sources:
            if module in packages and module and module == (*self._root(module), module[-1]):
                self._roots.setdefault(module[-1], []).append(module[:-1])
        self.names = {module: self._name(module) for module in sources}
        imports = [(m, i) for m, source in paced(sources.items(), progress) for i in source.imports]
        self._imported_folders = {
            folder for pair in paced(imports, progress) for folder in self._folders_named(*pair)
        }
        # The folders of scripts that lie in a package, each with the import that shows it.
        self.scripts_in_packages: dict[Module, tuple[Module, Import]] = {}
        for module, statement in paced(imports, progress):
            if self._is_script_in_a_package(module, statement):
                self.scripts_in_packages.setdefault(self._folder(module), (module, statement))

    def run_by(self, module: Module, statement: Import) -> Iterator[Module]:
        """The packages on the way to what is imported, and then that module itself."""
        start = self._start(module, statement)
        if start is None or len(statement.path) > MAX_NESTING:
            return
        target, name = start + statement.path, statement.name
        inner = [(*target, name)] if name else []
        if name == "*" and target in self._packages and target in self._sources:
            inner = [(*target, exported) for exported in self._sources[target].exported]
        for length in range(1 if statement.level else len(start) + 1, len(target) + 1):
            step = target[:length]
            # A module's own packages began before it did, so passing through them runs nothing.
            is_own = step in self._packages and module[:length] == step
            if step in self._sources and (
                not is_own or (step == target and self._uses_package(module, statement, target))
            ):
                yield step
        if target in self._packages or target not in self._sources:
            yield from (found for found in inner if found in self._sources)

    def imported_aliases(self, module: Module) -> list[str]:
        """The other names for TYPE_CHECKING that a module takes from its project."""
        source, aliases = self._sources[module], []
        for statement in source.imports:
            start = self._start(module, statement)
            other = None if start is None else self._sources.get(start + statement.path)
            if other and statement.name in other.type_checking_names - source.type_checking_names:
                aliases.append(statement.name)
        return aliases

    def _uses_package(self, module: Module, statement: Import, package: Module) -> bool:
        """Whether it wants what `__init__.py` defines, and not just a module beside that."""
        name = statement.name
        if not name:
            return True
        inner = (*package, name)
        if module == package or inner in self._sources or inner in self._without_source:
            return False
        # What the package does not define must be a module that is generated when it is built.
        return name == "*" or self._sources[package].may_define(name, statement.optional)

    def _start(self, module: Module, statement: Import) -> Module | None:
        """The folder in which an import's path begins."""
        folder = self._folder(module)
        if statement.level:
            kept = len(folder) - statement.level + 1
            return folder[:kept] if kept >= 0 else None
        first = statement.path[0]
        if first in sys.builtin_module_names or FrozenImporter.find_spec(first):
            return None  # Python looks for these before any file.
        scripts = [folder] if folder in self.scripts_in_packages else []
        for root in (*scripts, *self._search_path(module, first)):
            in_package = root == folder and folder in self._imported_folders
            if self._has(root, statement) and not (in_package and _is_namesake(module, first)):
                return root
        return None

    def _search_path(self, module: Module, first: str) -> tuple[Module, ...]:
        return self._root(module), (), ("src",), *self._roots.get(first, ())

    def _has(self, root: Module, statement: Import) -> bool:
        path = (*statement.path[:MAX_NESTING], statement.name)
        return any(root + path[:length] in self._sources for length in range(1, len(path) + 1))

    def _folders_named(self, module: Module, statement: Import) -> list[Module]:
        """The folders that an import treats as packages."""
        if statement.level:
            return [self._folder(module)]
        path = statement.path[:MAX_NESTING]
        roots = (root for root in self._search_path(module, path[0]) if self._has(root, statement))
        root = next(roots, None)
        return [] if root is None else [root + path[: end + 1] for end in range(len(path))]

    def _is_script_in_a_package(self, module: Module, statement: Import) -> bool:
        """It imports its neighbour by a bare name, and nothing imports their folder."""
        folder = self._folder(module)
        return (
            folder != self._root(module)
            and folder not in self._imported_folders
            and not statement.level
            and not _is_namesake(module, statement.path[0])
            and self._has(folder, statement)
            and not self._folders_named(module, statement)
        )

    def _folder(self, module: Module) -> Module:
        return module if module in self._packages else module[:-1]

    def _root(self, module: Module) -> Module:
        """The folder above the module's outermost package, or the folder of a script."""
        lengths = (n for n in range(1, len(module) + 1) if module[:n] in self._packages)
        return module[: next(lengths, len(module)) - 1]

    def _name(self, module: Module) -> str:
        root = self._root(module)
        short = module[len(root) :]
        is_unique = (
            bool(short) and self._roots.get(short[0]) == [root] and short not in self._sources
        )
        return ".".join(short if is_unique else module)


def _is_namesake(module: Module, name: str) -> bool:
    """In a package, `import json` means the library, even beside a `json.py` or inside it."""
    return name in sys.stdlib_module_names or (name,) == module[-1:]
