"""Everything that talks to the outside: HTTP, the search engine, Redis, files and the terminal."""
