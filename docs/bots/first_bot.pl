#!/usr/bin/env perl
# The Runner takes the move that ends nearest the top row.
use JSON::PP;
$| = 1;    # send each answer at once
while (my $line = <STDIN>) {
    my $question = decode_json($line);
    my ($first, $second) = @{ $question->{view}{lands} };
    print $question->{choices}[ $second->[1] < $first->[1] ? 1 : 0 ], "\n";
}
