# Copies a node's edges out to Python. No thread may be at work on the tree.
from libc.stdint cimport uint32_t

from damask_ai.search.context cimport Root, SearchParams
from damask_ai.search.tree cimport MOVED, NO_NODE, Edge, Node, edges_of, node_at


cdef inline list listed_edges(const Edge* edges, int count):
    return [
        (edges[at].key, edges[at].child, edges[at].visits, edges[at].available, edges[at].value, edges[at].prior)
        for at in range(count)
    ]


# The mover and the edges of the node at `offset`, where NO_NODE stands for the root.
cdef inline tuple read_node(const SearchParams* params, const Root* root, uint32_t offset):
    if offset == NO_NODE:
        return params.seat, listed_edges(root.edges, root.count)
    cdef const Node* node = node_at(params.tree, offset)
    while node.capacity == MOVED:
        node = node_at(params.tree, edges_of(node)[0].child)
    return node.mover, listed_edges(edges_of(node), node.count)
