"""The stage, code, call stack and caption. Each has a painter that export uses too."""
