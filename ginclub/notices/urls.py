from django.urls import path

from ginclub.notices.views import app, mailbox, preferences, webhook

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
    path("anymail/<slug:provider>/tracking/", webhook.tracking, name="mail_webhook"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
    path("offline/", app.offline, name="offline"),
    path("mailbox/", mailbox.all_mail, name="mailbox"),
    path("mailbox/<slug:name>/", mailbox.one_mail, name="mailbox_mail"),
]
