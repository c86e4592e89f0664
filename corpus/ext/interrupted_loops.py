def until_zero(cell):
    try:
        while cell[0] != 0:
            cell[0] = cell[0] * 5 % 1000003
    except KeyboardInterrupt:
        return "stopped"


def skipping(cell):
    try:
        for number in range(10**12):
            if number < 0:
                cell[0] += 1
    except KeyboardInterrupt:
        return "stopped"
