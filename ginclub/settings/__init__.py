"""Django's settings. What an operator may set is read in `environment`; docs/operating.md lists it."""

from ginclub.settings.accounts import *
from ginclub.settings.api import *
from ginclub.settings.club import *
from ginclub.settings.mail import *
from ginclub.settings.security import *
from ginclub.settings.site import *
from ginclub.settings.storage import *
