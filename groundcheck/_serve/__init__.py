"""The gate as a server: `mcp` for agents, `app` for HTTP. Each needs its extra, so neither is imported here."""
