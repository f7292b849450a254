"""Words and numbers for a result, arranged as a document tree with no markup."""
