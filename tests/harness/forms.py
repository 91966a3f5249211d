"""A browser without JavaScript that sends forms as pages draw them, CSRF token and all."""

import re
from copy import deepcopy

from django.test import Client


class Browser(Client):
    def __init__(self, player=None):
        super().__init__(enforce_csrf_checks=True)
        if player:
            self.force_login(player)

    def fill_in(self, **fields):
        """A form with the token of a page drawn just now."""
        page = self.get("/about/").text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        return {"csrfmiddlewaretoken": token, **fields}

    def post_and_lose_the_answer(self, path, form, **options):
        cookies = deepcopy(self.cookies)
        answer = self.post(path, form, **options)
        self.cookies = cookies
        return answer
