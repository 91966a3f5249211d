from django.urls import path

from ginclub.setup.pages import access, backups, claim, club, mail

urlpatterns = [
    path("setup/", club.overview, name="setup"),
    path("setup/start/<slug:secret>/", claim.claim, name="setup_claim"),
    path("setup/password/", access.ask_password, name="setup_password"),
    path("setup/club/", club.club, name="setup_club"),
    path("setup/mail/", mail.mail, name="setup_mail"),
    path("setup/mail/<slug:name>/", mail.service, name="setup_mail_service"),
    path("setup/backups/", backups.backups, name="setup_backups"),
    path("setup/backups/key/", backups.new_key, name="setup_backups_key"),
    path("setup/backups/key/saved/", backups.confirm_key, name="setup_backups_confirm"),
    path("setup/backups/bucket/", backups.bucket, name="setup_backups_bucket"),
    path("setup/backups/download/", backups.download, name="setup_backups_download"),
]
