"""A Ray cluster of two workers on loopback. Prints its address, and ends when its input does."""

import sys

from ray._private.node import Node
from ray.cluster_utils import Cluster

# Even with usage statistics off, the dashboard's process asks cloud metadata services where it is.
Node.start_api_server = lambda *args, **kwargs: None

HEAD = {
    "node_ip_address": "127.0.0.1",
    "num_cpus": 2,
    "resources": {"TPU": 0},  # or Ray may look for those, in the same way
    "include_dashboard": False,
    "include_log_monitor": False,
    "no_monitor": True,
}

cluster = Cluster(initialize_head=True, head_node_args=HEAD)
print(cluster.address, flush=True)
sys.stdin.read()
cluster.shutdown()
