"""Each language's query and, where a query cannot say all, a module of the same name."""
