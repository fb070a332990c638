#include "editor/views/strings_view.h"

#include "core/strings.h"
#include "editor/text_field.h"
#include "text/casing.h"
#include "text/lines.h"
#include "text/placeholder.h"
#include "text/typography.h"

namespace clew::editor {
namespace {

constexpr double graphemesASecond = 30;

std::vector<std::string> placeholderNames(std::string_view words) {
    std::vector<std::string> names;
    for (const Placeholder& slot : Placeholder::allIn(words)) {
        if (std::ranges::count(names, slot.name) == 0) names.emplace_back(slot.name);
    }
    return names;
}

} // namespace

bool StringsView::isListed(const Row& row) const {
    std::string all = row.text.source + '\n' + row.where;
    bool isFaulty = false;
    for (const Language& language : catalogs_.languages) {
        const std::vector<std::string> forms = CatalogFiles::formsOf(row, language);
        for (size_t i = 0; i < forms.size(); ++i) {
            all += '\n' + forms[i];
            isFaulty |= listsOnlyFaults_ && (forms[i].empty() || !catalogs_.faultIn(row, language, i).empty());
        }
    }
    return isFaulty == listsOnlyFaults_ && lowerCased(all, "").find(lowerCased(filter_, "")) != std::string::npos;
}

void StringsView::showToolbar() {
    ImGui::SetNextItemWidth(em(10));
    editText("##filter", filter_, {.hint = "Find"});
    ImGui::SameLine();
    ImGui::Checkbox("Missing or wrong", &listsOnlyFaults_);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(9));
    if (ImGui::InputTextWithHint(
            "##language", "Add a language: fr", &newLanguage_, ImGuiInputTextFlags_EnterReturnsTrue))
        error_ = errorOf([&] { catalogs_.addLanguage(std::exchange(newLanguage_, {})); }).value_or("");
    if (!error_.empty()) writeWrapped(error_, ink::error);
}

void StringsView::showCell(size_t position, size_t column) {
    const Row& shown = catalogs_.rows[position];
    std::string words = shown.text.source;
    ImU32 color = ink::text;
    bool readsFromRight = false;
    if (column > 0) {
        const Language& language = catalogs_.languages[column - 1];
        const std::vector<std::string> forms = CatalogFiles::formsOf(shown, language);
        words = forms[0].empty() ? "missing" : forms[0];
        readsFromRight = isRightToLeft(language.tag);
        if (std::ranges::any_of(forms, &std::string::empty)) color = ink::warning;
        for (size_t i = 0; i < forms.size(); ++i)
            color = catalogs_.faultIn(shown, language, i).empty() ? color : ink::error;
    }
    ImGui::TableNextColumn();
    ImGui::PushID(static_cast<int>(position * 64 + column));
    if (row(words, position == row_, color, readsFromRight)) {
        row_ = position;
        column_ = column;
        form_ = 0;
        wantsKeyboard_ = true;
        revealed_.reset();
    }
    ImGui::PopID();
}

void StringsView::showTable(float height) {
    std::vector<size_t> listed;
    for (size_t i = 0; i < catalogs_.rows.size(); ++i) {
        if ((filter_.empty() && !listsOnlyFaults_) || i == row_ || isListed(catalogs_.rows[i])) listed.push_back(i);
    }
    const size_t columns = std::min<size_t>(catalogs_.languages.size() + 1, 64);
    if (!ImGui::BeginTable("texts", static_cast<int>(columns),
            ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersInnerV |
                ImGuiTableFlags_Resizable | ImGuiTableFlags_Hideable,
            {0, height}))
        return;
    ImGui::TableSetupScrollFreeze(0, 1);
    for (size_t i = 0; i < columns; ++i)
        ImGui::TableSetupColumn(i == 0 ? "As it is written" : catalogs_.languages[i - 1].tag.c_str());
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(listed.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            for (size_t column = 0; column < columns; ++column) showCell(listed[i], column);
        }
    }
    ImGui::EndTable();
}

void StringsView::showWordings(const Row& row) {
    writeWrapped(catalogs_.baseOf(row), ink::text);
    write(row.text.context.empty() ? row.where : fmt::format("{}; in the context \"{}\"", row.where, row.text.context),
        ink::dim);
    for (size_t column = 1; column <= catalogs_.languages.size(); ++column) {
        const Language& language = catalogs_.languages[column - 1];
        std::vector<std::string> forms = CatalogFiles::formsOf(row, language);
        for (size_t form = 0; form < forms.size(); ++form) {
            ImGui::PushID(fmt::format("{} {} {}", row_, column, form).c_str());
            ImGui::AlignTextToFramePadding();
            write(forms.size() > 1 ? fmt::format("{} {}", language.tag, form + 1) : language.tag,
                column == column_ && form == form_ ? ink::accent : ink::dim);
            ImGui::SameLine(em(3));
            if (column == column_ && std::exchange(wantsKeyboard_, false)) enterText("##words");
            const bool isFixed = CatalogFiles::isInPlace(row, language);
            const float height = ImGui::GetFrameHeight() +
                                 em(static_cast<double>(std::ranges::count(forms[form], '\n')));
            if (editText("##words", forms[form],
                    {.flags = ImGuiInputTextFlags_CtrlEnterForNewLine | (isFixed ? ImGuiInputTextFlags_ReadOnly : 0),
                        .size = ImVec2(-1, height + 2),
                        .isRightToLeft = isRightToLeft(language.tag)}))
                catalogs_.translate(row, language, form, forms[form]);
            if (ImGui::IsItemActive()) {
                column_ = column;
                form_ = form;
            }
            if (isFixed) tip("It is written in the script, beside the source.");
            if (const std::string fault = catalogs_.faultIn(row, language, form); !fault.empty()) {
                ImGui::SetCursorPosX(em(3));
                writeWrapped(fault, ink::error);
            }
            ImGui::PopID();
        }
    }
}

void StringsView::show() {
    catalogs_.follow();
    showToolbar();
    if (catalogs_.rows.empty())
        return writeWrapped("This game has no texts yet. docs/translating.md says where they are found.");
    row_ = std::min(row_, catalogs_.rows.size() - 1);
    column_ = std::min(column_, catalogs_.languages.size());
    showTable(ImGui::GetContentRegionAvail().y * 0.56F);
    ImGui::Separator();
    ImGui::BeginChild("wordings");
    showWordings(catalogs_.rows[row_]);
    ImGui::EndChild();
}

Words StringsView::sampleOf(const Row& row) {
    const Content& content = workspace_.shown->content;
    const Language* language = column_ > 0 && column_ <= catalogs_.languages.size() ? &catalogs_.languages[column_ - 1]
                                                                                    : nullptr;
    const std::vector<std::string> forms = language ? CatalogFiles::formsOf(row, *language)
                                                    : std::vector{catalogs_.baseOf(row)};
    const std::string& tag = language ? language->tag : content.manifest.language;
    std::vector<Text::Value> values;
    for (const std::string& name : placeholderNames(catalogs_.baseOf(row))) {
        const std::string& typed = samples_.try_emplace(name, "7").first->second;
        values.push_back({name, parseNumber(typed), Text::verbatim(typed)});
    }
    return {
        Translator{content, tag}.fill(typographic(forms[std::min(form_, forms.size() - 1)], tag), values, true, true),
        tag, true};
}

void StringsView::sound(const std::string& name) {
    if (!listener_ || listener_->game != workspace_.shown) {
        speakers_.reset();
        speakers_.emplace(listener_.emplace(workspace_.shown, Start()).game->content);
    }
    Requests requests{.soundsStarted = {{.name = name, .id = ++listener_->play.sounds.serial}}};
    speakers_->pause(false);
    speakers_->follow(*listener_, requests);
}

void StringsView::showPreview(const Row& row) {
    const Vec2 corner = fromGui(ImGui::GetCursorScreenPos());
    const double width = ImGui::GetContentRegionAvail().x;
    const double margin = em(0.7);
    const Lines lines(workspace_.shown->fonts, sampleOf(row), {em(0.95), maths::max(width - 2 * margin, 1)});
    const Rect area{
        corner.x, corner.y, maths::max(width, 1), std::round(maths::max(lines.extent().y + 2 * margin, em(5)))};
    const Typeset& set = lines.typeset();
    if (revealed_) {
        const double before = std::exchange(*revealed_, *revealed_ + graphemesASecond * ImGui::GetIO().DeltaTime);
        for (const Styled::Cue& cue : set.cues) {
            if (cue.at >= before && cue.at < *revealed_) sound(cue.sound);
        }
        if (*revealed_ > set.graphemes + 1) revealed_.reset();
    }
    picture_.show(workspace_.shown, area, {area.w, area.h}, [&](Painter& painter) {
        painter.list.background = std::bit_cast<Color>(ink::well);
        lines.draw(painter, {margin + (width - 2 * margin - lines.extent().x) * lines.share(Align::Start), margin},
            Align::Start, colors::white, revealed_ ? static_cast<u32>(*revealed_) : ~0U);
    });
    ImGui::Dummy(toGui({area.w, area.h}));
    if (ImGui::Button("Play it")) revealed_ = 0;
    tip("Reveals it as a message box would, with its sound cues.");
    for (const Styled::Cue& cue : set.cues)
        writeWrapped(fmt::format("{} sounds after {} characters", cue.sound, cue.at),
            revealed_ > cue.at ? ink::accent : ink::dim);
}

void StringsView::inspect() {
    heading("Preview");
    if (row_ >= catalogs_.rows.size()) return;
    const Row& row = catalogs_.rows[row_];
    showPreview(row);
    for (const std::string& name : placeholderNames(catalogs_.baseOf(row))) {
        ImGui::SetNextItemWidth(em(6));
        editText(("##" + name).c_str(), samples_[name]);
        ImGui::SameLine();
        write(fmt::format("{{{}}}", name));
    }
    ImGui::Separator();
    writeWrapped("*italic*, **bold**, {name}, {count:02d} and {sound:hit.wav}. Ctrl+Enter breaks a line.");
}

} // namespace clew::editor
