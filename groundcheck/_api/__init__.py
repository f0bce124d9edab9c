"""`check`, `Checker`, `Report` and `Page`. Import from the modules: reading one page needs no event loop."""
