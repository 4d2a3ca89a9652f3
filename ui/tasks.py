from ui import jobs, throttle  # noqa: F401  (they register their own tasks and chores)
