from authoring_support import desk  # noqa: F401
