"""`sencs mcp`: a searcher as three tools for an agent."""
