10 ' A dollar can push the sign out, and a huge number loses its sign.
20 PRINT USING "$$##";-1234567!;:PRINT USING " $$##,";-379550500!;-37955050!
30 PRINT USING "$$####.####^^^^";-69.5:PRINT USING "#.^^^^";-4E24
40 PRINT USING "##.# ";-1.05E20;2.25#;2.35#;.15#
1000 ' expect: %$1234567 %-$379,550,500 %$37,955,050
1010 ' expect: $69500.0000E-03
1020 ' expect: %-0.E+25
1030 ' expect: % 1.05E+20  2.3  2.4  0.2
