class Settings:
    pass


def load(settings):
    exec("settings.level = 3")  # error: [needs-interpreter]


settings = Settings()
if input():
    load(settings)
print(settings.level)
