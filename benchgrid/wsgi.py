"""The WSGI application, for `serve` or any other threaded server."""

import logging
import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "benchgrid.settings")
logging.basicConfig(format="[%(asctime)s] [%(process)d] [%(levelname)s] %(message)s")

application = get_wsgi_application()
