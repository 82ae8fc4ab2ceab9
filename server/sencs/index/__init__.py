"""The store, the postings and the vectors."""
