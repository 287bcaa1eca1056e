"""Commands for those who work on the library; run each as `python -m scripts.NAME`."""
