from django.urls import path

from ginclub.notices.api import views

urlpatterns = [
    path("me/preferences/", views.Preferences.as_view()),
    path("me/resume-mail/", views.ResumeMail.as_view()),
    path("me/devices/", views.Devices.as_view()),
    path("me/devices/<slug:device_id>/", views.OneDevice.as_view()),
    path("me/test-push/", views.TestPush.as_view()),
    path("push-key/", views.PushKey.as_view()),
]
