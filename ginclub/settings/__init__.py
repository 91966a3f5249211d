"""Django's settings. docs/settings.md lists what an operator may set."""

from ginclub.settings.accounts import *
from ginclub.settings.api import *
from ginclub.settings.club import *
from ginclub.settings.mail import *
from ginclub.settings.operations import *
from ginclub.settings.security import *
from ginclub.settings.site import *
from ginclub.settings.storage import *
