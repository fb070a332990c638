#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace clew::testing {

/// Runs a RapidCheck property from a fixed seed, unless RC_PARAMS gives another.
template <class Property> void forAll(Property property, int cases = 100) {
    rc::detail::TestParams parameters = rc::detail::configuration().testParams;
    if (!std::getenv("RC_PARAMS")) {
        parameters.seed = 1;
        parameters.maxSuccess = cases;
    }
    const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
    if (result.template is<rc::detail::SuccessResult>()) return;
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    ADD_FAILURE() << message.str();
}

} // namespace clew::testing
