// The built-in widgets, by the file that has them.
#pragma once

#include "ui/widget.h"

namespace clew::ui {

// controls.cpp
const Type& labelType();
const Type& imageType();
const Type& buttonType();
const Type& barType();
const Type& sliderType();
const Type& toggleType();
const Type& keyType();
const Type& customType();
// containers.cpp
const Type& panelType();
const Type& rowType();
const Type& columnType();
const Type& gridType();
// hud.cpp
const Type& cardType();
const Type& endCardType();
const Type& letterboxType();
const Type& statusLineType();
const Type& topBarType();
const Type& chatLogType();
// dropdown.cpp
const Type& dropdownType();
const Type& dropdownListType();
// Each of these has a file of its own.
const Type& entryType();
const Type& listType();
const Type& scrollBoxType();
const Type& tableType();
const Type& tabsType();
const Type& messageBoxType();
const Type& menuType();
const Type& menuItemType();

} // namespace clew::ui
