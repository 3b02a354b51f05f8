{ Replaces Free Pascal's Crt unit, which would break long lines of the output. }
unit crt;

interface

procedure ClrScr;
function ReadKey: char;
function KeyPressed: boolean;

implementation

procedure ClrScr; begin end;
function ReadKey: char; begin ReadKey := #13 end;
function KeyPressed: boolean; begin KeyPressed := true end;

end.
