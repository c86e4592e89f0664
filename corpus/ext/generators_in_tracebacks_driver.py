from generators_in_tracebacks import held, quiet, walked

for call in lambda: held(5, False), lambda: held(5, True), lambda: quiet(5), lambda: walked(5):
    try:
        call()
    except ZeroDivisionError:
        print("caught")
    print("end")
