"""What a visitor does to sign up and in, and what they find in their mail."""

import re

from django.contrib.auth import get_user
from django.test import Client

PASSWORD = "three of a kind"


def sign_up(name, email="ivan@example.org", client=None, **fields):
    form = {"username": name, "email": email, "password1": PASSWORD} | fields
    return (client or Client()).post("/accounts/signup/", form)


def sign_in(login, password=PASSWORD, **extra):
    return Client(**extra).post("/accounts/login/", {"login": login, "password": password})


def signed_in_as(client):
    return getattr(get_user(client), "name", None)


def errors(response):
    return " ".join(" ".join(each) for each in response.context["form"].errors.values())


def link_in(text):
    return re.search(r"http://127\.0\.0\.1:\d+(/accounts/\S+)", text)[1]


def code_in(text):
    return re.search(r"\d{4}-\d{4}", text)[0]


def choose_password(link, password, client):
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"password1": password})
