#include "sim/binding/generator.h"

#include "core/bytes/hash.h"
#include "sim/binding/convert.h"
#include "sim/tick.h"
#include "sim/update/boot/boot_log.h"

namespace clew {
namespace {

Random nextUnseeded(Play& play, const Run& run) {
    return Random(mixBits(mixBits(run.seed, run.tries), ++play.generatorsMade));
}

Generator newGenerator(Tick& tick, Ref given) {
    const Value seed = given;
    if (seed.isNil() && tick.play.random.random.isLoaded()) return {Random::loaded()};
    if (seed.isNil()) return {nextUnseeded(tick.play, tick.run)};
    if (const u64 salt = tick.bootLog ? tick.bootLog->saltOfSeeds() : 0; salt != 0) return {Random(salt)};
    if (seed.is(luawe::Tag::String)) return {Random(hashBytes(tick.memory.text(seed)))};
    if (!seed.isNumber()) raise("a seed is a number or a string, not a {}", tick.vm.fullTypeName(seed));
    const double number = seed.asNumber();
    return {
        Random(number == std::floor(number) && std::fabs(number) < 0x1p53 ? static_cast<u64>(static_cast<i64>(number))
                                                                          : seed.bits)};
}

i64 randomInteger(Generator& self, i64 first, std::optional<i64> last) {
    return last ? self.random.integer(first, *last) : self.random.integer(1, first);
}

double randomNumber(Generator& self, std::optional<double> first, std::optional<double> last) {
    return last ? self.random.number(first.value_or(0), *last) : self.random.number(0, first.value_or(1));
}

i64 randomTriangular(Generator& self, i64 first, i64 last) {
    if (last < first) raise("the last number must not be less than the first");
    if (self.random.isLoaded()) return self.random.integer(first, last);
    const double one = self.random.number();
    const double share = (one + self.random.number()) / 2;
    return std::min(last, first + static_cast<i64>(share * static_cast<double>(last - first + 1)));
}

bool randomChance(Generator& self, double probability) { return self.random.chance(probability); }

std::span<const Value> itemsOfList(Tick& tick, Value list) {
    if (tick.memory.items(list).empty())
        tick.memory.forEach(list, [](Value, Value) { raise("expected a list, but this table has only keys"); });
    return tick.memory.items(list);
}

Ref pickItem(Tick& tick, Generator& self, TableRef list) {
    const std::span<const Value> items = itemsOfList(tick, list);
    return items.empty() ? Value() : items[self.random.below(items.size())];
}

Ref pickWeighted(Tick& tick, Generator& self, TableRef table) {
    std::vector<Value> keys;
    std::vector<double> weights;
    tick.memory.forEach(table, [&](Value key, Value weight) {
        keys.push_back(key);
        explained([] { return "a weight"; }, [&] { weights.push_back(fromScript<double>(tick, weight)); });
    });
    tick.vm.spend(keys.size());
    const std::optional<size_t> chosen = self.random.weighted(weights);
    return chosen ? keys[*chosen] : Value();
}

TableRef shuffleItems(Tick& tick, Generator& self, TableRef list) {
    const std::span<const Value> before = itemsOfList(tick, list);
    if (tick.memory.object<luawe::Table>(list).frozen)
        raise("this list is frozen, as all of `data` is; shuffle a table.clone of it");
    tick.memory.checkWritable(list);
    std::vector<Value> items(before.begin(), before.end());
    tick.vm.spend(items.size());
    self.random.shuffle(std::span(items));
    tick.memory.setRange(list, 0, items);
    return list;
}

} // namespace

void reseed(Play& play, const Run& run) {
    for (Random* random : {&play.random.random, &play.memory.random, &play.cosmeticRandom})
        *random = nextUnseeded(play, run);
}

const Type& Generator::describe() {
    static const Type type = record<Generator>("Random", "A stream of random numbers. The global `random` is one.",
        {internal("random", &Generator::random)},
        {
            function<&newGenerator>("new", "seed",
                "A stream of its own. With a number or a string it is always the same; without, it "
                "is new at every try."),
            function<&randomInteger>(
                "integer", "first, last", "A whole number from `first` to `last`, or from 1 to `first`."),
            function<&randomNumber>("number", "first, last",
                "A number from `first` up to `last`, from 0 up to `first`, or from 0 up to 1."),
            function<&randomTriangular>("triangular", "first, last",
                "A whole number from `first` to `last`, most often near the middle, as for damage."),
            function<&randomChance>("chance", "probability", "True that share of the time."),
            function<&pickItem>("pick", "list", "One of its items, or nil if it has none."),
            function<&pickWeighted>("weighted", "weights",
                "One of the table's keys, as likely as its value is large; nil if none is above 0."),
            function<&shuffleItems>("shuffle", "list", "Shuffles it in place, and returns it."),
        },
        {.passing = Passing::Object, .locate = locateInPlay<&Play::random>});
    return type;
}

} // namespace clew
