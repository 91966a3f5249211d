from django.urls import path

from ginclub.notices import api

urlpatterns = [
    path("me/preferences/", api.Preferences.as_view()),
    path("me/resume-mail/", api.ResumeMail.as_view()),
    path("me/devices/", api.Devices.as_view()),
    path("me/devices/<slug:device_id>/", api.OneDevice.as_view()),
    path("me/test-push/", api.TestPush.as_view()),
    path("push-key/", api.PushKey.as_view()),
]
