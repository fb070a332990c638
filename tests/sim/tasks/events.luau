local rang = Event.new()
local connection = rang:connect(function(n)
    print("heard", n)
    wait()
    print("after", n)
end)
rang:once(function(n)
    print("once", n)
end)
task.spawn(function()
    print("waited", rang:wait())
end)
rang:fire(1, "more")
--> heard 1
--> once 1
--> waited 1 more
rang:fire(2) --> heard 2
connection:disconnect()
rang:fire(3)
print(connection.connected) --> false
--> after 1
--> after 2
