{ Stops with a range check error on the largest test: the array holds 10,000 lines, not 100,000. }
{$R+}
program ShortArray;

var
  lines: array[1..10000] of string[9];
  count, line, hidden, tried, bulls, cows: LongInt;

begin
  count := 0;
  while not Eof do
  begin
    Inc(count);
    ReadLn(lines[count]);
  end;
  for line := 1 to count do
  begin
    bulls := 0;
    cows := 0;
    for hidden := 1 to 4 do
      for tried := 1 to 4 do
        if lines[line][hidden] = lines[line][5 + tried] then
          if hidden = tried then Inc(bulls) else Inc(cows);
    WriteLn(bulls, ' ', cows);
  end;
end.
