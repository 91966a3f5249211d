from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from ginclub import urls
from ginclub.celery import app
from ginclub.models import Key
from ginclub.sweeps import Quarantine, sweep


@sweep(every=3600, queue="chores")
def broken_sweep():
    words = Key.objects.get(name="words").value
    with Quarantine("row").skip_on_error(1):
        raise ValueError(words)
    raise KeyError(words)


@csrf_exempt
def broken_view(request, token):
    words = request.body.decode()
    Key.objects.create(name="words", value=words)
    app.send_task(f"{__name__}.broken_sweep")
    try:
        int(words)
    except ValueError as error:
        raise RuntimeError(token, request.headers["Authorization"]) from error


urlpatterns = [path("broken/<token>", broken_view), *urls.urlpatterns]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
