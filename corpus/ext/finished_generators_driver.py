from finished_generators import delegating

try:
    list(delegating())
except RuntimeError as error:
    print(error, error.__cause__.__traceback__.tb_frame.f_back is None)
print("end")
