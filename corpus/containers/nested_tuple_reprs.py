def show(number, other):
    print((number, (number,)), ((number,),), (number, (number, (number, other))), [(other, (other,))])


for number in [0, 1, -1]:
    show(number, None if number else 0.0)
items = []
items.append((0, items))
print(items[0])
