"""The worker, and what each kind of job does. Importing a module registers its jobs."""

import importlib
import pkgutil

for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
