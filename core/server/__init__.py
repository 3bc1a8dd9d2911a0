"""The Starlette routes and middleware that serve the runtime, the exports and the front end."""
