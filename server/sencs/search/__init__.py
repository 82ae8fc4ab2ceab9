"""The second pipeline, from a query to results. `pipeline` is the place to start."""
