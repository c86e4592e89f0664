"""One run reports every construct that needs an interpreter."""

choice = input()
if choice == "eval":
    print(eval(choice))  # error: [needs-interpreter]
elif choice == "exec":
    exec(choice)  # error: [needs-interpreter]
else:
    print(globals())  # error: [needs-interpreter]
