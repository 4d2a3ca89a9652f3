from nestmark.demo import simulation  # noqa: F401 (importing it registers its job)
