#include "luawe/jit/ir/ir.h"

#include <numeric>

namespace clew::luawe::jit {
namespace {

void dropUnusedValues(Region& region) {
    std::vector<Node>& nodes = region.nodes;
    std::vector<u8> isUsed(nodes.size());
    std::vector<u8> isKept(nodes.size());
    // A loop's variable can be found to be used after the Set at the loop's end has been passed.
    for (bool grew = true; grew;) {
        grew = false;
        for (size_t i = nodes.size(); i-- > 1;) {
            const Node& node = nodes[i];
            const bool isRoot = node.code >= Code::Store || node.effect != Effect::None || node.code == Code::Pinned;
            if (isKept[i] || !(node.code == Code::Set ? isUsed[node.in[0]] : isRoot || isUsed[i])) continue;
            isKept[i] = 1;
            grew = true;
            region.forEachInput(node, [&](Temp input, bool) { isUsed[input] = 1; });
        }
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
        if (!isKept[i]) nodes[i] = {};
    }
}

bool takesNoCode(const Node& node) { return node.code <= Code::Variable; }
bool jumps(const Node& node) { return node.code == Code::Jump || node.code == Code::Branch; }

/// The first node after `at` that is an instruction, or else the end.
size_t nextInstruction(const std::vector<Node>& nodes, size_t at) {
    do {
        ++at;
    } while (at < nodes.size() && (takesNoCode(nodes[at]) || nodes[at].code == Code::Label));
    return at;
}

/// Whether there is no instruction between `at` and a label.
bool comesNext(const std::vector<Node>& nodes, size_t at, u16 label) {
    return std::any_of(nodes.data() + at, nodes.data() + nextInstruction(nodes, at),
        [&](const Node& node) { return node.code == Code::Label && node.target == label; });
}

/// A jump to a jump goes straight to where that does.
void threadJumps(Region& region) {
    std::vector<Node>& nodes = region.nodes;
    std::vector<u16> onward(region.labels);
    std::iota(onward.begin(), onward.end(), 0);
    for (size_t i = nodes.size(); i-- > 0;) {
        if (jumps(nodes[i])) nodes[i].target = onward[nodes[i].target];
        if (nodes[i].code != Code::Label) continue;
        const size_t next = nextInstruction(nodes, i);
        if (next < nodes.size() && nodes[next].code == Code::Jump) onward[nodes[i].target] = nodes[next].target;
    }
}

void dropUnreachedJumps(Region& region) {
    std::vector<u8> isAimedAt(region.labels);
    bool isReached = true;
    for (Node& node : region.nodes) {
        if (node.code == Code::Label && isAimedAt[node.target]) isReached = true;
        if ((node.code == Code::Label && !isAimedAt[node.target]) || (node.code == Code::Jump && !isReached)) node = {};
        if (jumps(node)) isAimedAt[node.target] = 1;
        if (node.code == Code::Jump || node.code == Code::Exit || node.code == Code::Transfer) isReached = false;
    }
}

void fallThrough(std::vector<Node>& nodes) {
    for (size_t i = 0; i < nodes.size(); ++i) {
        if (!jumps(nodes[i])) continue;
        size_t next = i + 1;
        while (next < nodes.size() && takesNoCode(nodes[next])) ++next;
        if (comesNext(nodes, i, nodes[i].target)) {
            nodes[i] = {};
        } else if (nodes[i].code == Code::Branch && nodes[next].code == Code::Jump &&
                   comesNext(nodes, next, nodes[i].target)) {
            nodes[i].sense = !nodes[i].sense;
            nodes[i].target = std::exchange(nodes[next], {}).target;
        }
    }
}

} // namespace

void simplify(Region& region) {
    dropUnusedValues(region);
    threadJumps(region);
    dropUnreachedJumps(region);
    fallThrough(region.nodes);
    dropUnreachedJumps(region);
}

} // namespace clew::luawe::jit
