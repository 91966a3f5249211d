from ginclub.web.slots import fixed_part

fixed_part("site.menu", "setup/_menu.html", order=95)
fixed_part("organiser.tabs", "setup/_tab.html")
