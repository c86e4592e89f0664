from . import cities


def named_after(city):
    assert isinstance(city, cities.City), "not a city"
    return f"{city.name} road"
