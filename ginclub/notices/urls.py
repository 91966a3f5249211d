from django.urls import path

from ginclub.notices.views import mailbox, preferences

urlpatterns = [
    path("settings/notices/", preferences.notice_settings, name="notice_settings"),
    path("settings/notices/test/", preferences.test_push, name="test_push"),
    path("settings/notices/resume/", preferences.resume_mail, name="resume_mail"),
    path(
        "settings/notices/devices/<slug:device_id>/remove/",
        preferences.remove_device,
        name="remove_device",
    ),
    path("u/<slug:token>", preferences.unsubscribe, name="unsubscribe"),
    path("mailbox/", mailbox.all_mail, name="mailbox"),
    path("mailbox/<slug:name>/", mailbox.one_mail, name="mailbox_mail"),
]
