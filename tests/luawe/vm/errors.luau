local function blame()
    error("yours", 2)
end
print(pcall(function()
    wait()
    blame()
end)) --> false main.luau:6: yours
print(select(2, pcall(error, { code = 7 })).code) --> 7
print(xpcall(function()
    local missing = nil
    return missing.field
end, function(message)
    return "handled " .. message
end)) --> false handled main.luau:11: attempt to index nil with 'field'
print(pcall(assert, false, "said")) --> false said
print(pcall(string.rep)) --> false missing argument #1 to 'rep' (string expected)

local function forever()
    return 1 + forever()
end
print((pcall(forever))) --> false
