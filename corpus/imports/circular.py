import ring.inner

for attempt in [lambda: ring.absent, lambda: ring.inner.absent]:
    try:
        attempt()
    except AttributeError as error:
        print(error)
