{ Reads Input.txt and writes Output.txt, as school olympiads ask. }
program Files;

var
  source, answers: Text;
  line: string;
  place, found, bulls, cows: Integer;

begin
  Assign(source, 'Input.txt');
  Reset(source);
  Assign(answers, 'Output.txt');
  Rewrite(answers);
  while not SeekEof(source) do
  begin
    ReadLn(source, line);
    bulls := 0;
    cows := 0;
    for place := 1 to 4 do
    begin
      found := Pos(line[5 + place], Copy(line, 1, 4));
      if found = place then
        Inc(bulls)
      else if found > 0 then
        Inc(cows);
    end;
    WriteLn(answers, bulls, ' ', cows);
  end;
  Close(source);
  Close(answers);
end.
