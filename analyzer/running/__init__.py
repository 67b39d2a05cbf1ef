"""Running foreign code within limits: programs and tools. Nothing here knows a maze."""
