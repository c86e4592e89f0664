"""Finds the longest Collatz chain below a million, on a Dask cluster.

Functions and instances travel by name, so each worker imports the compiled module and runs it natively. A
closure travels by value, and calls into that module.
"""

import collatz
from dask.distributed import Client, LocalCluster

WIDTH = 100_000


def main() -> None:
    # To use other machines, install the built module on each and give `Client` your scheduler's address.
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster) as client:
        print(client.submit(collatz.longest_chain, 1, 1000).result())
        records = client.map(collatz.searcher(WIDTH), range(1, 1_000_000, WIDTH))
        print(client.submit(max, records).result())
        loaders = client.run(lambda: type(collatz.__loader__).__module__)
        print(f"{list(loaders.values()).count('pycc')} workers run compiled code")


if __name__ == "__main__":
    main()
