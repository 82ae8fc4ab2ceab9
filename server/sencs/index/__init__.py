"""The stored data: segments, their postings and vectors, and the cache that holds them."""
