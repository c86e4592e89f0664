print("running", __name__)


class Part:
    def price(self):
        return 10
