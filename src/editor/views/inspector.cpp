#include "editor/views/inspector.h"

#include "core/describe/notation.h"
#include "core/strings.h"
#include "editor/text_field.h"

namespace clew::editor {
namespace {

bool editNumber(const Field& field, const Type& type, std::string& value) {
    double number = parseNumber(value).value_or(0);
    const bool isWhole = type.form == Form::Integer;
    const float speed = isWhole || std::fabs(number) > 20 ? 0.25F : field.max <= 1 ? 0.005F : 0.02F;
    if (!ImGui::DragScalar("##value", ImGuiDataType_Double, &number, speed, &field.min, &field.max,
            isWhole ? "%.0f" : "%.6g", ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat))
        return false;
    value = numberText(isWhole ? std::round(number) : number);
    return true;
}

bool editColor(std::string& value) {
    Color color;
    errorOf([&] { color = Color::parse(value); });
    ImVec4 parts = ImColor(color.r, color.g, color.b, color.a);
    if (!ImGui::ColorEdit4("##value", &parts.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar))
        return false;
    value = std::bit_cast<Color>(ImGui::ColorConvertFloat4ToU32(parts)).text();
    return true;
}

bool editChoice(const Type& type, std::string& value) {
    if (!ImGui::BeginCombo("##value", value.c_str())) return false;
    const std::string before = value;
    for (const std::string_view choice : type.choices) {
        if (ImGui::Selectable(std::string(choice).c_str(), choice == value)) value = choice;
    }
    ImGui::EndCombo();
    return value != before;
}

/// True if it has changed `value`.
bool editValue(const Field& field, std::string& value) {
    const Type& type = field.type().list.optional ? field.type().element() : field.type();
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - 2);
    // What a macro fills in is no number.
    if (value.starts_with('{')) return editText("##value", value);
    if ((type.form == Form::Number || type.form == Form::Integer) && !value.empty())
        return editNumber(field, type, value);
    if (&type == &Color::describe()) return editColor(value);
    if (type.form == Form::Choice) return editChoice(type, value);
    if (type.form != Form::Bool) return editText("##value", value);
    bool isOn = value == "yes" || value == "true";
    if (!ImGui::Checkbox("##value", &isOn)) return false;
    value = isOn ? "yes" : "no";
    return true;
}

} // namespace

std::vector<Property> propertiesOf(const Type& type) {
    std::vector<Property> properties;
    const Any defaults(type);
    for (const Field& field : type.fields) {
        if (field.has(Internal) || !hasNotation(field.type())) continue;
        properties.push_back({&field, writeNotation(field.type(), field.in(defaults.data())),
            [&type, &field](const std::string& value) { parseField(field, Any(type).data(), value); }});
    }
    return properties;
}

void Inspector::show(Workspace& workspace, std::span<const Address> tags, std::span<const Property> properties,
    const std::function<Address(std::string_view run)>& make) {
    if (!ImGui::IsAnyItemActive()) refused_ = nullptr;
    if (!ImGui::BeginTable("properties", 2)) return;
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(4.4));
    for (const auto& [field, unwritten, attempt] : properties) {
        const WrittenTag* tag = tags.empty() ? nullptr : workspace.find(tags[0]);
        const WrittenTag::Attribute* written = tag ? tag->find(field->name) : nullptr;
        std::optional<std::string> value = written ? written->value : unwritten;
        ImGui::PushID(field);
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        write(field->name, written ? ink::text : ink::dim);
        tip(field->doc);
        ImGui::TableNextColumn();
        bool changes = editValue(*field, *value);
        if (written && !field->has(Required)) {
            ImGui::SameLine(ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() + 2);
            ImGui::PushStyleColor(ImGuiCol_Button, 0);
            if (ImGui::Button("×")) {
                changes = true;
                value.reset();
            }
            ImGui::PopStyleColor();
            tip("Back to the default");
        }
        if (changes && value && value->empty() && !field->has(Required)) value.reset();
        if (changes) {
            const std::optional<std::string> why = value ? errorOf([&, &check = attempt] { check(*value); })
                                                         : std::nullopt;
            refused_ = why ? field : nullptr;
            why_ = why.value_or("");
            const std::string run = fmt::format("attribute {}", field->name);
            const std::vector<Address> made = !why && tags.empty() ? std::vector{make(run)} : std::vector<Address>();
            for (const Address& each : why ? std::span<const Address>() : tags.empty() ? made : tags)
                workspace.set(each, field->name, value, run);
        }
        if (refused_ == field) writeWrapped(why_, ink::error);
        ImGui::PopID();
    }
    ImGui::EndTable();
}

} // namespace clew::editor
