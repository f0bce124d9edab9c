"""Provider responses, recognised by shape. One module a provider; none imports an SDK."""
