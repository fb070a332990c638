#include "sim/saves/format1/format1.h"

#include "core/bytes/hash.h"
#include "core/strings.h"
#include "luawe/compiler/compile.h"
#include "sim/saves/format1/debug.luau.h"
#include "sim/saves/format1/names.tsv.h"
#include "sim/saves/format1/screens.luau.h"
#include "sim/saves/format1/types.tsv.h"
#include "sim/saves/play_reader.h"

namespace clew::format1 {
namespace {

/// Packs content as 0.1.0's descriptions would have.
class OldSerialiser {
public:
    OldSerialiser(ByteWriter& out, const TypeTable& types) : out_(out), types_(types) {}

    void serialise(const TypeTable::StoredType& stored, const Type& type, const void* object) {
        if (stored.form == Form::Record) return serialiseRecord(stored, type, object);
        if (stored.form == Form::List) {
            out_.count(type.list.size(object));
            for (size_t i = 0; i < type.list.size(object); ++i)
                serialise(types_[stored.element], type.element(), type.elementOf(object, i));
        } else if (stored.form == Form::Choice) {
            const auto found = std::ranges::find(stored.choices, type.choices[*static_cast<const u8*>(object)]);
            out_.fixed(static_cast<u8>(found - stored.choices.begin()));
        } else if (stored.form == Form::Any) {
            const Any& any = *static_cast<const Any*>(object);
            out_.string(any ? any.type()->name : "");
            if (any) serialise(types_.get(any.type()->name), *any.type(), any.data());
        } else {
            Serialiser(out_).serialise(type, object);
        }
    }

private:
    void serialiseRecord(const TypeTable::StoredType& stored, const Type& type, const void* object) {
        ByteWriter fields;
        u64 changed = 0;
        for (size_t i = 0; i < stored.fields.size(); ++i) {
            const TypeTable::StoredField& was = stored.fields[i];
            const auto field = std::ranges::find_if(
                type.fields, [&](const Field& each) { return each.saved() && each.name == was.name; });
            // Content holds no script value.
            if (field == type.fields.end() || field->type().form == Form::Ref) continue;
            const size_t start = fields.size();
            OldSerialiser(fields, types_).serialise(types_[was.type], field->type(), field->in(object));
            if (!was.initial.empty() && fields.bytes().substr(start) == was.initial)
                fields.truncate(start);
            else
                changed |= u64{1} << i;
        }
        out_.count(changed);
        out_.raw(fields.bytes().data(), fields.size());
    }

    ByteWriter& out_;
    const TypeTable& types_;
};

std::span<const Row> rowsOfKit(std::span<const Row> rows, std::string_view name) {
    const auto first = std::ranges::find_if(rows, [&](const Row& row) { return row.is("kit") && row[1] == name; });
    if (first == rows.end()) return {};
    return {first, std::find_if(first + 1, rows.end(), [](const Row& row) { return row.is("kit"); })};
}

} // namespace

Reader::Reader(const Game& game) : game_(game), vocabulary_{TypeTable(Row::allIn(typesScript))} {
    const std::vector<Row> rows = Row::allIn(namesScript);
    declare(rowsOfKit(rows, "floor"));
    for (const Kit* kit : game.kits) {
        const std::span<const Row> known = rowsOfKit(rows, kit->traits.name);
        if (!known.empty())
            declare(known);
        else if (!kit->traits.always)
            declare(Row::allIn(declarationsOf(*kit)));
    }
    for (const Class& each : game.api.classes) {
        if (each.sort == Class::Sort::Object && !vocabulary_.types.find(each.name))
            vocabulary_.types.add(each.name, *each.type);
    }
    for (const Any& content : game.kitContent())
        vocabulary_.types.add(fmt::format("@content:{}", content.type()->name), *content.type());

    // The tables of `data` were made last, beginning with its own.
    const std::vector<luawe::Program::PermanentTable>& permanent = game.program.permanentTables;
    const Value data = game.program.builtin("data");
    for (const auto& each : permanent) {
        if (each.table.payload() >= data.payload()) tables_.push_back(each.id);
    }
    compile();
    takeFingerprint(rows.at(0).number(1), rows.at(0).number(2));
    if (game.content.format1Fingerprint != 0) fingerprint_ = game.content.format1Fingerprint;
}

void Reader::declare(std::span<const Row> rows) {
    std::vector<Vocabulary::ClassName>& classes = vocabulary_.classes;
    std::vector<std::string>& natives = vocabulary_.natives;
    const auto known = static_cast<ptrdiff_t>(natives.size());
    for (const Row& row : rows) {
        const bool isBound = row.is("method") && std::count(natives.begin(), natives.begin() + known, row[1]) > 0;
        if ((row.is("native") || row.is("method")) && !isBound) {
            natives.emplace_back(row[1]);
            fingerprint_ = hashBytes(row[2], fingerprint_);
        } else if (row.is("class")) {
            const Class::Sort sort = sortNamed(row[1]);
            if (std::ranges::any_of(
                    classes, [&](const auto& each) { return each.sort == sort && each.name == row[2]; }))
                continue;
            const std::vector<std::string_view> members = splitWords(row.size() > 4 ? row[4] : "");
            classes.push_back({sort, std::string(row[2]), {members.begin(), members.end()}});
            layouts_.push_back(row.number(3));
        } else if (row.is("kind")) {
            vocabulary_.kinds.emplace_back(row[1]);
        } else if (row.is("table")) {
            tables_.push_back(row.number(1));
        }
    }
}

u64 Reader::bitsOf(const luawe::Constant& constant) const {
    using Sort = luawe::Constant::Kind;
    if (constant.kind == Sort::String) return static_cast<u64>(constant.kind);
    if (constant.kind == Sort::Number) return Value::number(constant.number).bits;
    if (constant.kind == Sort::Nil) return Value().bits;
    if (constant.kind != Sort::Builtin) return Value::boolean(constant.kind == Sort::True).bits;

    if (constant.text == "os" || constant.text == "buffer") return Value().bits;
    const Value value = game_.program.builtin(constant.text);
    if (value.is(luawe::Tag::Native)) {
        const std::vector<std::string>& natives = vocabulary_.natives;
        const auto found = std::ranges::find(natives, game_.program.natives[value.payload()].key());
        return found == natives.end() ? Value().bits
                                      : Value(luawe::Tag::Native, static_cast<u32>(found - natives.begin())).bits;
    }
    if (value.isHandle()) {
        const Class& own = game_.api.classOf(value);
        const auto found = std::ranges::find_if(
            vocabulary_.classes, [&](const auto& each) { return each.sort == own.sort && each.name == own.name; });
        luawe::Handle parts = value.asHandle();
        parts.kind = static_cast<u32>(found - vocabulary_.classes.begin());
        return found == vocabulary_.classes.end() ? Value().bits : Value::handle(parts).bits;
    }
    return value.isObject() ? static_cast<u64>(constant.kind) : value.bits;
}

void Reader::compile() {
    bool hasEvaluator = false;
    const auto addEvaluator = [&] {
        if (std::exchange(hasEvaluator, true)) return;
        fingerprint_ = hashBytes(vocabulary_.natives.emplace_back("expression"), fingerprint_);
    };
    for (const luawe::Program::Script& script : game_.program.scripts) {
        if (script.source.name == Game::eventStarter) break;
        if (script.source.name.empty()) {
            addEvaluator();
            program_.add(*std::ranges::find(game_.content.scripts, script.digest, &luawe::Chunk::digest));
            continue;
        }
        Source& source = sources_.emplace_back(script.source);
        if (source.name == "@clew/screens.luau") source.text = screensScript;
        if (source.name == "@clew/adventure-debug.luau") source.text = debugScript;
        if (!source.name.starts_with("hook ")) addEvaluator();

        luawe::Chunk chunk = std::move(*luawe::compile(source));
        for (const luawe::Constant& constant : chunk.constants)
            fingerprint_ = mixBits(hashBytes(constant.text, fingerprint_), bitsOf(constant));
        const size_t firstInstruction = program_.code.size();
        const size_t firstFunction = program_.functions.size();
        program_.add(std::move(chunk));
        for (const luawe::Instruction instruction : std::span(program_.code).subspan(firstInstruction))
            fingerprint_ = mixBits(fingerprint_, std::bit_cast<u64>(instruction));
        for (const luawe::FunctionCode& function : std::span(program_.functions).subspan(firstFunction)) {
            fingerprint_ = mixBits(fingerprint_, function.parameters);
            for (const luawe::Capture capture : function.captures)
                fingerprint_ = mixBits(fingerprint_, std::bit_cast<u16>(capture));
        }
        fingerprint_ = hashBytes(source.name, fingerprint_);
    }
    addEvaluator();
    program_.link({});
}

void Reader::takeFingerprint(u64 ofPlay, u64 ofRun) {
    const TypeTable& types = vocabulary_.types;
    ByteWriter out;
    for (const u64 part : {u64{1}, fingerprint_, ofPlay, ofRun}) out.fixed(part);
    for (size_t i = 0; i < layouts_.size(); ++i) {
        out.fixed(layouts_[i]);
        for (const std::string& name : vocabulary_.classes[i].members) out.string(name);
    }
    out.fixed(game_.screenSize());
    for (const Action& action : game_.content.actions) out.string(action.id);
    for (const Datum& root : game_.definitions.roots)
        OldSerialiser(out, types).serialise(types.get("@Datum"), Datum::describe(), &root);
    for (TileMap map : game_.content.maps) {
        map.fingerprint = 0;
        ByteWriter alone;
        OldSerialiser(alone, types).serialise(types.get("@TileMap"), TileMap::describe(), &map);
        out.fixed(hashBytes(alone.bytes()));
    }
    for (const Any& content : game_.kitContent()) {
        OldSerialiser(out, types)
            .serialise(types.get(fmt::format("@content:{}", content.type()->name)), *content.type(), content.data());
    }
    fingerprint_ = hashBytes(out.bytes());
}

ReadPlay Reader::readPlay(const std::shared_ptr<const luawe::Program>& program, ByteReader& in) const {
    const luawe::Program& into = program ? *program : game_.program;
    luawe::Legend legend;
    for (u32 script = 0; script < program_.scripts.size(); ++script) legend.addScript(program_, script);
    for (u32 table = 0; table < tables_.size(); ++table) legend.tables[table] = tables_[table];
    luawe::Dictionary dictionary(std::move(legend), vocabulary_.natives, into);
    dictionary.findFunction = [this](luawe::Legend& names, u32 function) {
        if (function < program_.functions.size()) names.addFunction(program_, function);
    };
    dictionary.findFrame = [this](luawe::Legend& names, u32 pc) {
        if (!program_.functionAt(pc) || !luawe::canStopIn(program_.code[pc].op)) return;
        std::vector<luawe::Register> registers = luawe::registersNamedAt(program_, pc);
        std::erase_if(registers, [](const luawe::Register& each) { return !each.isLive; });
        names.addStop(program_, pc, registers);
    };

    ReadPlay read{{.memory = into.start, .program = program}};
    PlayReader reader(in, game_, read.play, vocabulary_, dictionary);
    reader.readPlay();
    reader.finish();
    reader.settle();
    read.objects = reader.objects();
    return read;
}

ReadWorld Reader::read(const std::shared_ptr<const luawe::Program>& program, std::string_view bytes) const {
    ByteReader in(bytes);
    ReadWorld read{.play = readPlay(program, in)};
    StoredReader(in, &vocabulary_.types).read("@Run", &Run::describe(), &read.run);
    if (read.run.controls.actions.size() != game_.content.actions.size() * Controls::players)
        raise("it has other actions");
    for (u32 count = in.below(Checkpoint::limit + 1); count > 0; --count) {
        const std::string_view name = in.string();
        read.checkpoints.emplace_back(name, readPlay(program, in));
    }
    if (!in.rest().empty()) raise("it goes on past its end");
    return read;
}

} // namespace clew::format1
