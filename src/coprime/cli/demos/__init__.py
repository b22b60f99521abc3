"""One module for each `coprime demo`, named after it, with `add_arguments` and `main`."""
